std = "lua54"
max_line_length = 110
exclude_files = { "artifacts" }

-- What Tidelock adds to every environment. Static members are written through CS.
globals = { "CS" }
read_globals = { "base", "cast", "tidelock", "typeof", "uint64", "xlua" }

-- Declarations for the language server name parameters that they never use.
files["**/*.d.lua"] = { unused = false }

-- C# finds the benchmark's cases among the globals.
files["bench"] = {
  allow_defined_top = true, ignore = { "131" }, globals = { "ticks", "updates" },
  read_globals = { "luanet", "tolua" },
}

-- The dialects' tests use their globals, and C#'s namespaces.
files["tests/dialects"] = { ignore = { "112", "113", "143" } }
