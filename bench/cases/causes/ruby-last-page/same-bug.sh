#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
ruby -Ilib test/catalog_test.rb 2>&1 | grep -q 'Actual: 2' || exit 1
cd ../mended
perl -pi -e 's|\@items\.length\s*/\s*\@size|\@items.length.fdiv(\@size).ceil|' lib/pager.rb
ruby -Ilib test/catalog_test.rb
