g++ -g -o rates rates.cc || exit 1
./rates readings.csv
echo "rates ended with $?"
test -s rates.txt
