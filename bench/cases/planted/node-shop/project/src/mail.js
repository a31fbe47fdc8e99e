const euros = (cents) => `EUR ${(cents / 100).toFixed(2)}`;

export function confirmation(customer, cart, cents, reference) {
  const items = [...cart.lines].map(([sku, count]) => `  ${count} x ${sku}`);
  return [`Dear ${customer},`, 'thank you for ordering:', ...items, `Paid ${euros(cents)} (${reference})`].join('\n');
}

export function dailyDigest(takings, low) {
  const warning = low.length ? `Reorder: ${low.join(', ')}` : 'Stock is fine';
  return `Takings ${euros(takings)}. ${warning}.`;
}
