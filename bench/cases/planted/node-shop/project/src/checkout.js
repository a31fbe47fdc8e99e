import { reserve } from './catalogue.js';
import { confirmation } from './mail.js';

function postageFor(grams) {
  if (grams <= 500) return 290;
  return grams <= 2000 ? 490 : 890;
}

export async function checkout(customer, cart, gateway) {
  const postage = postageFor(cart.grams());
  const cents = cart.total() - cart.voucherCents + postage;
  const reference = await gateway.charge(customer, cents);
  for (const [sku, count] of cart.lines) reserve(sku, count);
  return confirmation(customer, cart, cents, reference);
}
