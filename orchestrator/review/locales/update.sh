#!/bin/sh
# Brings each catalogue into line with the code. Run it with the project's environment on PATH.
set -e
cd "$(dirname "$0")"
template=$(mktemp)
pybabel -q extract -F babel.cfg --no-location --sort-output --no-wrap -o "$template" ../..
for catalogue in *.po; do
    pybabel -q update -i "$template" -o "$catalogue" -l "${catalogue%.po}" --no-wrap \
        --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
done
rm "$template"
cd ../../..
python -m orchestrator.review.source_messages
