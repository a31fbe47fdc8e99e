/** Stands in for the payment provider. */
export class Gateway {
  charges = [];

  async charge(customer, cents) {
    if (!(cents > 0)) throw new RangeError('an amount must be positive');
    this.charges.push({ customer, cents });
    return `ch_${this.charges.length}`;
  }

  takings() {
    return this.charges.reduce((sum, { cents }) => sum + cents, 0);
  }
}
