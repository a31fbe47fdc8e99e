import { product } from './catalogue.js';

export class Cart {
  lines = new Map();
  voucherCents = 0;

  add(sku, count = 1) {
    this.lines.set(sku, (this.lines.get(sku) ?? 0) + count);
    return this;
  }

  redeem(cents) {
    this.voucherCents += cents;
    return this;
  }

  grams() {
    return [...this.lines].reduce((sum, [sku, count]) => sum + product(sku).grams * count, 0);
  }

  total() {
    const goods = [...this.lines].reduce((sum, [sku, count]) => sum + product(sku).cents * count, 0);
    return Math.max(0, goods - this.voucherCents);
  }
}
