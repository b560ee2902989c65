using System.Text.Json;

namespace Tidelock.Tests;

/// <summary>
/// System.Text.Json from Lua: structs with references, span overloads and implicit operators.
/// </summary>
public class JsonTests : EnvTest
{
    public JsonTests()
    {
        GC.KeepAlive(typeof(JsonSerializer));
        Env.DoString("Json = CS.System.Text.Json");
    }

    [Fact]
    public void ReadsADocument() => Assert.Equal(["中", 6L, JsonValueKind.Array, true, false], Env.DoString("""
        local document = Json.JsonDocument.Parse('{ "name": "中", "scores": [1, 2, 3] }')
        local root, total = document.RootElement, 0
        local scores = root:GetProperty('scores')
        for _, score in pairs(scores:EnumerateArray()) do total = total + score:GetInt32() end
        local name, kind = root:GetProperty('name'):GetString(), scores.ValueKind
        local first_is_one, has_age = scores[0]:GetInt64() == 1, root:TryGetProperty('age')
        document:Dispose()
        return name, total, kind, first_is_one, has_age
        """));

    [Fact]
    public void SerializesWithAnInferredTypeAndOptionsFromATable() =>
        Assert.Equal("""{"width":3,"height":4}""", Env.LoadString<Func<string>>("""
            local size = F.Size()
            size.width, size.height = 3, 4
            return Json.JsonSerializer.Serialize(size, { IncludeFields = true })
            """)());

    [Fact]
    public void SerializesACollection() =>
        Assert.Equal("[10,20,30]", Eval<string>("Json.JsonSerializer.Serialize(F.Shelf().list)"));

    [Theory]
    [InlineData("{ b = { 1, 2.5, 'x' }, a = true, c = {} }", """{"a":true,"b":[1,2.5,"x"],"c":{}}""")]
    [InlineData("{ [1] = 'a', [3] = F.Shelf().list }", """{"1":"a","3":[10,20,30]}""")]
    public void SerializesATablesEntries(string table, string json) =>
        Assert.Equal(json, Eval<string>($"Json.JsonSerializer.Serialize({table})"));

    [Theory]
    [InlineData("{ print }", "LuaFunction")]
    [InlineData("{ [true] = 1 }", "Boolean")]
    [InlineData("(function(t) t.self = t return t end)({})", "depth")]
    public void RefusesATableThatJsonCannotHold(string table, string cause) =>
        Fails($"Json.JsonSerializer.Serialize({table})", cause);

    [Fact]
    public void Deserializes()
    {
        Assert.Equal([1, 2], Eval<int[]>("Json.JsonSerializer['Deserialize<int[]>']('[1, 2]')"));
        Assert.Equal(4,
            Eval<int>("""Json.JsonSerializer.Deserialize('{ "Level": 4 }', typeof(F.Unit)).Level"""));
    }

    [Fact]
    public void EditsNodes() =>
        Assert.Equal("""{"hp":5,"tags":["a"],"name":"ann"}""", Env.LoadString<Func<string>>("""
            local node = Json.Nodes.JsonNode.Parse('{ "hp": 1, "tags": ["a"] }')
            local hp = node['hp']
            node['hp'] = hp['GetValue<int>'](hp) + 4
            node['name'] = 'ann'
            return node:ToJsonString()
            """)());

    [Fact]
    public void BadJsonKeepsItsException() =>
        Assert.IsAssignableFrom<JsonException>(Fails("Json.JsonDocument.Parse('{')", "Json").InnerException);
}
