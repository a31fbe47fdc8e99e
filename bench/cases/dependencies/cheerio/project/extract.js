const cheerio = require("cheerio");
exports.prices = (html, selectors) => {
  const $ = cheerio.load(html, { decodeEntities: true });
  const found = {};
  $(selectors.row).each((_, row) => {
    found[$(row).attr("id")] = Number($(row).find(selectors.price).text());
  });
  return found;
};
