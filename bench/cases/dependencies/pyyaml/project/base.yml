region: north
services: {}
