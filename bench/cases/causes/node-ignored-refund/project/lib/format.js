function money(cents) {
  return (cents / 100).toFixed(2);
}

function line(entry) {
  return `${entry.kind} ${money(entry.amount)}`;
}

module.exports = { money, line };
