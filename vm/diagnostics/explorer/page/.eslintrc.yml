# The scripts are joined into one, so they share their top-level names. tsc checks that each name is defined.
root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2020}
rules:
  no-undef: off
  no-unused-vars: [error, {vars: local}]
  eqeqeq: error
  prefer-const: error
  semi: error
  quotes: [error, single, {avoidEscape: true}]
  max-len: [error, 120]
  no-restricted-properties: [error, {property: innerHTML}, {property: outerHTML}, {property: insertAdjacentHTML}]
