const { readFile } = require("fs/promises");
const { minify } = require("terser");
exports.shrink = async (paths, settings) => {
  const sources = {};
  for (const path of paths) sources[path] = await readFile(path, "utf8");
  const options = { ecma: 2020, compress: { passes: 2 }, mangle: { properties: { regex: settings.private } } };
  const { code } = await minify(sources, { ...options, format: { preamble: settings.banner } });
  return code;
};
