# Turns a month's hours into invoices, and sums up where the time went.
require 'csv'
require 'date'
require 'json'

HOURLY = { 'design' => 90, 'support' => 60, 'training' => 110 }.freeze
RATES = { GBP: 0.86, USD: 1.08 }.freeze
ISSUED = Date.new(2024, 5, 31)

def load_customers
  JSON.parse(File.read('customers.json'), symbolize_names: true).to_h { |c| [c[:id], c] }
end

def load_hours
  CSV.read('hours.csv', headers: true).map do |row|
    { date: Date.parse(row['date']), customer: row['customer'], task: row['task'], hours: row['hours'].to_f }
  end
end

def in_currency(euros, customer)
  return euros if customer[:currency] == 'EUR'

  (euros * RATES[customer[:currency]]).round(2)
end

def invoice(number, customer, entries)
  euros = entries.sum { |entry| entry[:hours] * HOURLY.fetch(entry[:task]) }
  total = in_currency(euros, customer)
  lines = entries.map { |entry| "  #{entry[:date].strftime('%d %b')} #{entry[:task]} #{entry[:hours]} h" }
  due = ISSUED + customer[:days]
  ["Invoice #{number} for #{customer[:name]}", *lines, "  #{total} #{customer[:currency]}, due #{due}"]
end

def print_tasks(entries)
  all = entries.sum { |entry| entry[:hours] }
  entries.group_by { |entry| entry[:task] }.each do |task, own|
    hours = own.sum { |entry| entry[:hours] }
    puts format('%-10s %5.1f h %3d%%', task, hours, 100 * hours / all)
  end
end

def print_weeks(entries)
  entries.group_by { |entry| entry[:date].cweek }.sort.each do |week, own|
    puts "week #{week}: #{'=' * own.sum { |entry| entry[:hours] }.round}"
  end
end

customers = load_customers
entries = load_hours
print_tasks(entries)
entries.group_by { |entry| entry[:customer] }.each_with_index do |(id, own), index|
  puts invoice(2400 + index, customers.fetch(id), own)
end
print_weeks(entries)
