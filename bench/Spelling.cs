using System.Text.RegularExpressions;

namespace Tidelock.Bench;

/// <summary>Rewrites the scripts, which are in xLua's dialect, as the users of another would.</summary>
internal sealed class Spelling(params (string Pattern, string Replacement)[] rules)
{
    private const string Event = @"([\w.]+):(Damaged|Clicked)";
    private const string Subscribe = Event + @"\(.\+., ", Unsubscribe = Event + @"\(.-., (\w+)\)";

    public static Spelling XLua => new();

    // TableVec3 is in Bindings/tolua.lua.
    public static Spelling ToLua => new(
        (@"CS\.Workload", "Workload"),
        (@"W\.Vec3", "TableVec3"),
        (@"(TryGetHp)\(\)", "$1(nil)"),
        (@"(TryGetValue\('\w+')", "$1, nil"),
        (Subscribe, "$1.$2 = $1.$2 + ("),
        (Unsubscribe, "$1.$2 = $1.$2 - $3"));

    public static Spelling ZLua => new(
        (@"scores\[7\] = i", "scores:set(7, i)"),
        (@"scores\[7\]", "scores:get(7)"),
        (Subscribe, "$1:add_$2("),
        (Unsubscribe, "$1:remove_$2($3)"));

    public static Spelling NLua => new(
        (@"_, one in pairs\(list\)", "one in luanet.each(list)"),
        (@"_, one in pairs\(prices\) do",
            "pair in luanet.each(prices) do local _, one = pair.Key, pair.Value"),
        (@"Calls\.Keep", "Calls.TakeAny"),
        (Subscribe, "local handler = $1.$2:Add("),
        (Unsubscribe, "$1.$2:Remove(handler)"));

    // Its strings are UTF-16, and it awaits each task that a method returns.
    public static Spelling LuaCSharp => new(("s / 30", "s / 14"), (@"\bawait(\(Service)", "$1"));

    public string Apply(string script) =>
        rules.Aggregate(script, (text, rule) => Regex.Replace(text, rule.Pattern, rule.Replacement));
}
