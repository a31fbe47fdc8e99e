require("handlebars").compile("{{#each}}{{/each}}")()
