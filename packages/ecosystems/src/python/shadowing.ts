const PYTHON_SHADOW =
  /^(?:_?pytest|py|pluggy|iniconfig|unittest|doctest|mock|coverage|hypothesis|mypy|ruff|flake8|argparse|ast|collections|contextlib|dataclasses|difflib|dis|fnmatch|functools|gettext|inspect|json|linecache|locale|math|pathlib|pprint|re|runpy|shutil|signal|tempfile|textwrap|tokenize|traceback|typing|warnings|weakref)(?:\.py|\/__(?:init|main)__\.py)$/;

export function shadowsPythonModule(file: string, isSrcAPackage: boolean): boolean {
  const isRunner = /^src\/(?:pytest|unittest)\b/.test(file);
  return PYTHON_SHADOW.test(isSrcAPackage && !isRunner ? file : file.replace(/^src\//, ""));
}
