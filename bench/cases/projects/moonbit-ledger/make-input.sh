#!/bin/bash
cp -r "${BASH_SOURCE[0]%/*}/../../corpus/moonbit-module/ledger" project
