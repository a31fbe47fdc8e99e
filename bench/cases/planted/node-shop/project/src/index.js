import { Cart } from './cart.js';
import { lowStock } from './catalogue.js';
import { checkout } from './checkout.js';
import { Gateway } from './gateway.js';
import { dailyDigest } from './mail.js';

const orders = [
  ['Mira', new Cart().add('mug', 2).add('poster')],
  ['Nils', new Cart().add('hoodie').redeem(500)],
  ['Omar', new Cart().add('poster').redeem(1000)],
  ['Pia', new Cart().add('mug').add('hoodie')],
];

const gateway = new Gateway();
for (const [customer, cart] of orders) {
  console.log(await checkout(customer, cart, gateway));
}
console.log(dailyDigest(gateway.takings(), lowStock()));
