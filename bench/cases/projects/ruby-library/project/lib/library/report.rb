# frozen_string_literal: true

module Library
  class Report
    def initialize(desk)
      @desk = desk
    end

    def to_s
      ["Open loans", *loan_lines, "", "Fines", *fine_lines].join("\n")
    end

    private

    def loan_lines
      @desk.loans.sort_by(&:due).map do |loan|
        format("  %-24s %-8s due on day %d", loan.book.title, loan.member, loan.due)
      end
    end

    def fine_lines
      @desk.fines.filter_map do |member, cents|
        format("  %-8s $%.2f", member, cents / 100.0) if cents.positive?
      end
    end
  end
end
