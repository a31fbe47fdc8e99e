from . import settings


def cents_for(shift):
    rate = settings.HOURLY_CENTS.get(shift.ward, settings.HOURLY_CENTS["general"])
    if shift.start.hour >= settings.NIGHT_STARTS:
        rate *= 1 + settings.NIGHT_PREMIUM
    return round(rate * shift.hours)


def payroll(rota):
    return {p: sum(map(cents_for, rota.shifts_of(p))) for p in rota.people()}
