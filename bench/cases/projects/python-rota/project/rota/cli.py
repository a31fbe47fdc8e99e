import argparse

from .pay import payroll
from .readers import load
from .rules import check


def main(argv=None):
    parser = argparse.ArgumentParser(prog="rota")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--pay", action="store_true", help="also print the pay")
    args = parser.parse_args(argv)
    rota = load(*args.files)
    problems = check(rota)
    print("\n".join(problems) or "all is well")
    if args.pay:
        for person, cents in payroll(rota).items():
            print(f"{person:12} {cents / 100:8.2f}")
    return 1 if problems else 0


if __name__ == "__main__":
    raise SystemExit(main())
