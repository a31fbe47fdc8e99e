// Plans a week of dinners, and prints the menu, the shopping list and what it will cost.

const GRAMS = { g: 1, kg: 1000, cup: 200, tbsp: 15, tsp: 5 };
const PRICE_PER_KILO = { rice: 2.1, lentils: 3.4, pasta: 1.8, tomatoes: 2.9, cheese: 11, oil: 7.5 };
const ALLERGENS = { pasta: 'gluten', cheese: 'milk' };

const RECIPES = [
  { name: 'Dal', serves: 4, minutes: 40, needs: ['300 g lentils', '1 cup rice', '2 tbsp oil'] },
  { name: 'Pasta al pomodoro', serves: 2, minutes: 20, needs: ['250 g pasta', '400 g tomatoes'] },
  { name: 'Risotto', serves: 3, minutes: 35, needs: ['2 cup rice', '1/2 cup cheese', '1 tbsp oil'] },
  { name: 'Tomato soup', serves: 4, minutes: 30, needs: ['1 kg tomatoes', '3 tbsp oil'] },
];

const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];

function parseIngredient(text) {
  const [quantity, unit, ...name] = text.split(' ');
  if (!(unit in GRAMS)) throw new Error(`unknown unit in "${text}"`);
  const amount = Number(quantity);
  return { name: name.join(' '), grams: amount * GRAMS[unit] };
}

function planWeek(recipes, diners) {
  return recipes.map((recipe, index) => ({
    day: DAYS[index % DAYS.length],
    recipe,
    scale: diners / recipe.serves,
  }));
}

function allergensOf(recipe) {
  const found = recipe.needs.map((text) => ALLERGENS[parseIngredient(text).name]);
  return [...new Set(found.filter(Boolean))];
}

function printMenu(plan) {
  console.log('Menu');
  for (const { day, recipe } of plan) {
    const allergens = allergensOf(recipe);
    const note = allergens.length ? ` (has ${allergens.join(', ')})` : '';
    console.log(`  ${day.padEnd(10)} ${recipe.name}, ${recipe.minutes} min${note}`);
  }
}

function shoppingList(plan) {
  const totals = new Map();
  for (const { recipe, scale } of plan) {
    for (const { name, grams } of recipe.needs.map(parseIngredient)) {
      totals.set(name, (totals.get(name) ?? 0) + grams * scale);
    }
  }
  return [...totals].sort(([a], [b]) => a.localeCompare(b));
}

function bar(grams) {
  return new Array(Math.ceil(grams / 100)).fill('#').join('');
}

function printShopping(list) {
  console.log('Shopping');
  for (const [name, grams] of list) {
    console.log(`  ${name.padEnd(10)} ${String(Math.round(grams)).padStart(5)} g ${bar(grams)}`);
  }
}

/** Shops sell in packs of 250 g, so each amount is rounded up. */
function cost(list) {
  let total = 0;
  for (const [name, grams] of list) {
    const kilos = Math.ceil(grams / 250) / 4;
    total += kilos * (PRICE_PER_KILO[name] ?? 0);
  }
  return total;
}

function kitchenTime(plan) {
  const minutes = plan.reduce((sum, { recipe }) => sum + recipe.minutes, 0);
  const longest = plan.reduce((a, b) => (b.recipe.minutes > a.recipe.minutes ? b : a));
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min in all, most on ${longest.day}`;
}

function main(diners = 3) {
  const plan = planWeek(RECIPES, diners);
  printMenu(plan);
  console.log(`Cooking: ${kitchenTime(plan)}`);
  const list = shoppingList(plan);
  printShopping(list);
  const total = cost(list);
  console.log(`About ${total.toFixed(2)}, or ${(total / diners / plan.length).toFixed(2)} a plate`);
}

main();
