# Programs that only some steps use, for `doctor`. Any one of a row's programs will do.
- { name: git, programs: [git], for: "keeping the original code, the apply commands and heal's history", install: git }
- { name: npm, programs: [npm], for: "building a Node app in a rehearsal, and Amplify's build", install: npm }
- name: PostgreSQL
  programs: [postgres]
  for: rehearsing an app that has a database
  install: PostgreSQL's server and client programs
- name: Container engine
  programs: [buildah, podman, docker]
  for: rehearsing an app in its container image
  install: buildah, podman or docker
- name: C compiler
  programs: [cc]
  for: refusing the connections of a compared program that ignores proxy settings, on Linux
  install: GCC or Clang
- { name: Python, programs: [python3], for: rehearsing or healing Python code, install: Python 3 with venv }
- name: OpenTofu
  programs: [tofu, terraform]
  for: validating the generated Terraform
  install: OpenTofu or Terraform
- { name: Helm, programs: [helm], for: reading Helm charts, install: Helm }
- { name: kubectl, programs: [kubectl], for: reading Kustomize folders, install: kubectl }
- { name: gcloud, programs: [gcloud], for: reading a live GCP project, install: the Google Cloud CLI }
- { name: gcov, programs: [gcov], for: "the coverage of C, C++ and Fortran", install: GCC }
- { name: GnuCOBOL, programs: [cobc], for: the coverage of COBOL, install: GnuCOBOL 3 or later }
- { name: JDK, programs: [javac], for: the coverage of Java, install: JDK 9 or later }
- { name: PHP, programs: [php], for: the coverage of PHP, install: PHP with pcov or Xdebug }
