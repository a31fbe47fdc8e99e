#!/bin/bash
set -e
cp -r "$CORPUS_TOOLS/node_modules/lodash-es" project
sed -i 's/length = start > end ? 0 : .*/length = end - start;/' project/_baseSlice.js
cat >project/main.js <<'END'
import { chunk, drop, sortBy, sumBy } from "./lodash.js";

const orders = [{ id: 3, cents: 250 }, { id: 1, cents: 900 }, { id: 2, cents: 40 }];
for (const page of chunk(sortBy(orders, "id"), 2)) {
  console.log(sumBy(drop(page, 2), "cents"));
}
END
