"use strict";
const TERMS = { retail: { days: 14 }, charity: { day: 45 } };

class Invoice {
  constructor(kind) {
    this.terms = TERMS[kind];
  }

  get due() {
    const { days } = this.terms;
    return days * 86400000;
  }
}

const show = (time) => new Date(time).toISOString();
for (const kind of Object.keys(TERMS)) console.log(show(new Invoice(kind).due));
