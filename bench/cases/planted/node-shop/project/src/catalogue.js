const PRODUCTS = {
  mug: { cents: 900, grams: 400, stock: 12 },
  poster: { cents: 1500, grams: 120, stock: 3 },
  hoodie: { cents: 4200, grams: 700, stock: 5 },
};

export function product(sku) {
  const found = PRODUCTS[sku];
  if (!found) throw new Error(`no such product: ${sku}`);
  return found;
}

export function reserve(sku, count) {
  product(sku).stock -= count;
}

export function lowStock(limit = 3) {
  return Object.entries(PRODUCTS)
    .filter(([, { stock }]) => stock <= limit)
    .map(([sku, { stock }]) => `${sku} (${stock} left)`);
}
