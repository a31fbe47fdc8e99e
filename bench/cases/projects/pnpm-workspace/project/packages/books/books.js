export const books = [
  { title: "Tides", pages: 212, finished: true },
  { title: "A Short Walk", pages: 96, finished: false },
  { title: "The Lighthouse Keeper's Almanac", pages: 340, finished: false },
  { title: "Maps", pages: 150, finished: false },
];
