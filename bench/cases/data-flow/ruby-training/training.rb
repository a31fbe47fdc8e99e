# frozen_string_literal: true

# A runner's training diary, with a forecast for race day.
module Training
  Run = Struct.new(:day, :km, :minutes, :kind, keyword_init: true) do
    def week
      (day - 1) / 7 + 1
    end
  end

  module Clock
    def clock(minutes)
      hours, rest = minutes.round.divmod(60)
      format('%d:%02d', hours, rest)
    end
  end

  class Week
    attr_reader :number

    def initialize(number, runs)
      @number = number
      @runs = runs.reject { |run| run.kind == :walk }
    end

    def distance
      @runs.sum(0.0, &:km)
    end

    def pace
      @runs.sum(&:minutes) / distance
    end
  end

  class Diary
    include Enumerable

    def initialize(&block)
      @runs = []
      instance_eval(&block) if block
    end

    %i[easy tempo long walk].each do |kind|
      define_method(kind) do |day, km:, minutes:|
        @runs << Run.new(day: day, km: km, minutes: minutes, kind: kind)
      end
    end

    def each
      @runs.group_by(&:week).sort.each do |number, runs|
        yield Week.new(number, runs)
      end
    end
  end

  class Forecast
    RACES = { '10K' => 10.0, 'Half' => 21.1, 'Marathon' => 42.2 }.freeze
    FATIGUE = 1.06

    def initialize(diary, smoothing: 0.4)
      @paces = diary.map(&:pace)
      @smoothing = smoothing
    end

    # Recent weeks count for more.
    def trend
      @trend ||= @paces.inject { |old, pace| old + @smoothing * (pace - old) }
    end

    def times
      RACES.transform_values { |km| trend * 10 * (km / 10)**FATIGUE }
    end
  end

  class Report
    include Clock

    def initialize(diary)
      @diary = diary
    end

    def lines
      volume = @diary.map { |w| "week #{w.number}: #{'*' * (w.distance / 2).ceil} #{w.distance} km" }
      goals = Forecast.new(@diary).times.map do |race, minutes|
        "#{race.ljust(10)} #{clock(minutes)}"
      end
      volume + ['-' * 24] + goals
    end
  end
end

diary = Training::Diary.new do
  easy 1, km: 6.0, minutes: 37
  tempo 3, km: 8.0, minutes: 41
  long 7, km: 16.5, minutes: 102
  easy 9, km: 7.0, minutes: 42
  long 14, km: 19.0, minutes: 115
  walk 17, km: 4.0, minutes: 50 # sore knee
  walk 20, km: 5.5, minutes: 64
  easy 23, km: 5.0, minutes: 31
  tempo 26, km: 8.0, minutes: 40
end

puts Training::Report.new(diary).lines
