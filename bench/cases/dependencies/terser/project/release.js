const { shrink } = require("./tools/shrink");
const settings = { private: "*_", banner: "/* app */" };
shrink(["client/cart.txt"], settings).then((code) => console.log(code));
