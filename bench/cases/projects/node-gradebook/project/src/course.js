'use strict';

const { letterFor } = require('./scale');
const { sum, roundTo } = require('./util/stats');

class Course {
  constructor(title, categories) {
    this.title = title;
    this.categories = new Map(categories.map((c) => [c.name, c]));
    this.submissions = [];
  }

  record(student, category, score, { daysLate = 0 } = {}) {
    if (!this.categories.has(category)) {
      throw new RangeError(`unknown category: ${category}`);
    }
    this.submissions.push({ student, category, score, daysLate });
    return this;
  }

  gradeFor(student) {
    const own = this.submissions.filter((s) => s.student === student);
    const parts = [...this.categories.values()].map((category) => {
      const entries = own.filter((s) => s.category === category.name);
      return entries.length > 0 ? category.average(entries) * category.weight : 0;
    });
    const percent = roundTo(sum(parts), 1);
    return { student, percent, letter: letterFor(percent) };
  }

  ranking() {
    const students = new Set(this.submissions.map((s) => s.student));
    return [...students].map((s) => this.gradeFor(s)).sort((a, b) => b.percent - a.percent);
  }
}

module.exports = { Course };
