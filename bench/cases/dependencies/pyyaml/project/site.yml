services:
  web:
    image: shop
    ports: [80, 443]
    build: 2023-14-02
  queue:
    image: broker
    replicas: 3
