using System;
using System.Text;
using Tidelock.ZLua;

namespace DialectTests
{
    public static class LuaAppDomainTests
    {
        public static void FunctionsComeFromModules()
        {
            Check.Throws<InvalidOperationException>(() =>
                LuaAppDomain.GetFunction<Action>("app", "f"), "Initialize");
            LuaAppDomain.Options = Program.Options();
            LuaAppDomain.Initialize(name => name switch
            {
                "app" => "\uFEFFreturn { add = function(a, b) return a + b + require 'more' end, n = 1 }",
                "more" => Encoding.UTF8.GetBytes("return 100"),
                "odd" => 5,
                _ => null,
            });
            try
            {
                var add = LuaAppDomain.GetFunction<Func<int, int, int>>("app", "add");
                Check.Equal(103, add(1, 2));
                Check.MakesNoGarbage(() => add(1, 2));
                Fails("app", "sub", "has no function 'sub'");
                Fails("app", "n", "got number");
                Fails("more", "f", "does not return a table");
                Fails("gone", "f", "module 'gone' not found");
                Fails("odd", "f", "it must give a string");
                Check.Throws<InvalidOperationException>(() => LuaAppDomain.Initialize(_ => null), "Reset");

                LuaAppDomain.Reset(_ => "return { add = function() return 0 end }");
                Check.Equal(0, LuaAppDomain.GetFunction<Func<int, int, int>>("app", "add")(1, 2));
                Check.Throws<ObjectDisposedException>(() => add(1, 2), "");
            }
            finally
            {
                LuaAppDomain.Shutdown();
            }
        }

        static void Fails(string module, string name, string part) =>
            Check.Throws<LuaScriptException>(() => LuaAppDomain.GetFunction<Action>(module, name), part);
    }
}
