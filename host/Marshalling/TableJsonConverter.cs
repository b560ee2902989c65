#if NET
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Tidelock
{
    [JsonConverter(typeof(TableJsonConverter))]
    public partial class LuaTable
    {
    }

    /// <summary>
    /// Makes System.Text.Json write a table's entries, where it would write the wrapper's properties.
    /// </summary>
    internal sealed class TableJsonConverter : JsonConverter<LuaTable>
    {
        // The attribute is not inherited, so each dialect's table names this converter too.
        public override bool CanConvert(Type typeToConvert) => typeToConvert.IsAssignableTo(typeof(LuaTable));

        public override LuaTable Read(
            ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
            throw new NotSupportedException("JSON cannot be read as a LuaTable; use JsonNode");

        public override void Write(Utf8JsonWriter writer, LuaTable value, JsonSerializerOptions options)
        {
            var entries = new Dictionary<object, object>();
            value.ForEach<object, object>((key, entry) => entries.Add(AsInLua(key), entry));
            if (IsSequence(entries))
            {
                writer.WriteStartArray();
                for (long i = 1; i <= entries.Count; i++) WriteValue(writer, entries[i], options);
                writer.WriteEndArray();
                return;
            }

            // Sorted, since Lua's order differs from run to run.
            var members = new SortedDictionary<string, object>(StringComparer.Ordinal);
            foreach ((object key, object entry) in entries) members.Add(NameOf(key), entry);
            writer.WriteStartObject();
            foreach ((string name, object member) in members)
            {
                writer.WritePropertyName(name);
                WriteValue(writer, member, options);
            }
            writer.WriteEndObject();
        }

        // A dialect may give an integer as a double. Lua itself has no key that is a whole float.
        private static object AsInLua(object key) =>
            key is double number && Math.Abs(number) < long.MaxValue && number % 1 == 0 ? (long)number : key;

        private static bool IsSequence(Dictionary<object, object> entries)
        {
            foreach (object key in entries.Keys)
            {
                if (key is not long index || index < 1 || index > entries.Count) return false;
            }
            return entries.Count > 0;
        }

        private static string NameOf(object key) => key switch
        {
            string name => name,
            long index => index.ToString(CultureInfo.InvariantCulture),
            _ => throw new JsonException($"JSON cannot hold a table with a key of type {key.GetType().Name}"),
        };

        // The writer's limit on depth ends a table that holds itself.
        private void WriteValue(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
        {
            if (value is LuaTable table) Write(writer, table, options);
            else if (value is LuaBase) throw new JsonException($"JSON cannot hold a {value.GetType().Name}");
            else JsonSerializer.Serialize(writer, value, options.GetTypeInfo(value.GetType()));
        }
    }
}
#endif
