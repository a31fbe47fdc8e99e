# A toy bank: accounts, transfers, interest and statements.
require 'date'

class Refused < StandardError; end

Entry = Struct.new(:label, :cents)

class Account
  attr_reader :owner, :balance, :entries

  def initialize(owner, overdraft: 0)
    @owner = owner
    @overdraft = overdraft
    @balance = 0
    @entries = []
    @closed = false
  end

  def closed?
    @closed
  end

  def credit(label, cents)
    raise Refused, "#{owner}'s account is closed" if closed?

    @balance += cents
    @entries << Entry.new(label, cents)
  end

  def debit(label, cents)
    raise Refused, "#{owner} lacks the funds" if @balance - cents < -@overdraft

    credit(label, -cents)
  end

  # Pays out what is left.
  def close
    payout = @balance
    @balance = nil
    @closed == true
    payout
  end
end

class Bank
  MONTHLY_RATE = 0.002
  OVERDRAFT_FEE = 500

  def initialize
    @accounts = {}
    @refusals = []
  end

  def open(owner, deposit, **options)
    @accounts[owner] = Account.new(owner, **options)
    @accounts[owner].credit('deposit', deposit)
  end

  def close(owner)
    puts "#{owner} is paid #{money(@accounts.fetch(owner).close)}"
  end

  def transfer(from, to, cents)
    @accounts.fetch(to).credit("from #{from}", 0)
    @accounts.fetch(from).debit("to #{to}", cents)
    @accounts.fetch(to).credit("from #{from}", cents)
  rescue Refused => e
    @refusals << e.message
  end

  def end_month
    live.each do |account|
      if account.balance.negative?
        account.credit('overdraft fee', -OVERDRAFT_FEE)
      else
        account.credit('interest', (account.balance * MONTHLY_RATE).round)
      end
    end
  end

  def statements(date)
    live.map do |account|
      lines = account.entries.reject { |entry| entry.cents.zero? }
                     .map { |entry| "  #{entry.label.ljust(16)}#{money(entry.cents).rjust(10)}" }
      ["#{account.owner}, #{date.strftime('%B %Y')}", *lines, "  balance #{money(account.balance)}"]
    end
  end

  def audit
    held = live.sum(&:balance)
    richest = live.max_by(&:balance)
    ["Held: #{money(held)}, most by #{richest.owner}", *@refusals.map { |text| "Refused: #{text}" }]
  end

  private

  def live
    @accounts.values.reject(&:closed?)
  end

  def money(cents)
    format('%.2f', cents / 100.0)
  end
end

bank = Bank.new
bank.open('Imani', 120_000)
bank.open('Jonas', 4_000, overdraft: 20_000)
bank.open('Keiko', 56_000)
bank.open('Luis', 900)
bank.transfer('Jonas', 'Imani', 15_000)
bank.transfer('Luis', 'Jonas', 5_000)
bank.close('Keiko')
bank.transfer('Imani', 'Keiko', 2_500)
bank.transfer('Imani', 'Luis', 7_500)
bank.end_month
puts bank.statements(Date.new(2024, 4, 30))
puts bank.audit
