from datetime import timedelta

MIN_REST = timedelta(hours=11)
MAX_WEEKLY_HOURS = 48
HOURLY_CENTS = {"general": 2400, "surgery": 3100}
NIGHT_STARTS = 20
NIGHT_PREMIUM = 0.25
