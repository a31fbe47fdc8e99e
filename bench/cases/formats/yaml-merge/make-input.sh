#!/bin/sh
exec /usr/bin/python3 - >compose.yaml <<'P'
print("""x-base: &base
  logging:
    driver: local
  restart: no
  init: true
x-worker: &worker
  <<: *base
  image: shop/worker
x-env: &env
  TZ: UTC
  LANG: C.UTF-8
services:""")
for n in range(40):
    print(f"  part{n}:", "    <<: *worker" if n == 27 else f"    image: shop/part{n}\n    restart: always",
        "    environment: *env", "    ports:", f'      - "{8000 + n}:80"', sep="\n")
P
