# By language and version, the modules that its standard library lost. The port gate refuses them in a function that moves
# to that version. Read on 2026-12-31, as the difference of `sys.stdlib_module_names` between CPython 3.10 and 3.12.
python:
  "3.11": [binhex]
  "3.12": [asynchat, asyncore, distutils, imp, smtpd]
