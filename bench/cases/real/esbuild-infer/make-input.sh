#!/bin/sh
exec cp "$CORPUS_TOOLS/node_modules/zod-3.25.76/src/v4/core/schemas.ts" input.ts
