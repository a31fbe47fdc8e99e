'use strict';

const { describe, it, beforeEach } = require('node:test');
const assert = require('node:assert/strict');
const { Course, Category } = require('../src');

describe('Course', () => {
  let course;

  beforeEach(() => {
    course = new Course('Algebra', [
      new Category('quiz', { weight: 0.4, drop: 1 }),
      new Category('exam', { weight: 0.6 }),
    ]);
    course.record('mia', 'quiz', 50).record('mia', 'quiz', 90).record('mia', 'exam', 80);
  });

  it('weights the categories', () => {
    assert.deepEqual(course.gradeFor('mia'), { student: 'mia', percent: 84, letter: 'B' });
  });

  it('rejects unknown categories', () => {
    assert.throws(() => course.record('mia', 'lab', 100), RangeError);
  });

  it('ranks a student who joined late', () => {
    course.record('noor', 'quiz', 85).record('noor', 'exam', 95, { daysLate: 1 });
    assert.deepEqual(course.ranking().map((g) => g.student), ['mia', 'noor']);
  });
});
