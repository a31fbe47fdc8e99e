const CleanCSS = require("clean-css");
function styleOptions({ level, thorough }) {
  return { level: { [level]: { all: thorough } }, format: false };
}
exports.compress = (html, settings) => {
  const cleaner = new CleanCSS(styleOptions(settings));
  return html
    .replace(/<style>([^]*?)<\/style>/g, (_, css) => `<style>${cleaner.minify(css).styles}</style>`)
    .replace(/>\s+</g, "><");
};
