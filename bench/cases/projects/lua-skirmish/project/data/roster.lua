return {
  knight = { health = 42, attack = 8, armour = 3, speed = 3 },
  ranger = {
    health = 26, attack = 6, armour = 1, speed = 7,
    inflicts = { kind = "bleed", turns = 2, damage = 2 },
  },
  goblin = { health = 16, attack = 5, armour = 0, speed = 5 },
  shaman = {
    health = 20, attack = 3, armour = 1, speed = 4,
    inflicts = { kind = "poison", duration = 3, damage = 3 },
  },
}
