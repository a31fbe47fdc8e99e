'use strict';

const { Course } = require('./course');
const { Category } = require('./category');
const { letterFor } = require('./scale');

module.exports = { Course, Category, letterFor };
