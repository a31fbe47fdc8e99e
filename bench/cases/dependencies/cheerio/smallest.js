require("cheerio").load("")(":visible")
