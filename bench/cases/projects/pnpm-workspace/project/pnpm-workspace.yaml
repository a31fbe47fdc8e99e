packages:
  - "apps/*"
  - "packages/*"
