namespace Tidelock.Tests;

/// <summary>Every supported type comes back from Lua unchanged, by every route.</summary>
public class RoundTripTests : EnvTest
{
    const int Samples = 200;

    const string ThroughEveryMember = """
        local slot, value = ...
        slot.field = value
        slot:Take(slot.Property)
        slot.list[0] = slot:Give()
        slot:TakeEither(slot.list[0])
        slot:TakeResult(function() return slot:GiveOut() end)
        return slot:TakeRef(slot.field)
        """;

    readonly RandomValues random = new(20240229);

    [Fact]
    public void Integers()
    {
        Check(random.Bits<sbyte>);
        Check(random.Bits<byte>);
        Check(random.Bits<short>);
        Check(random.Bits<ushort>);
        Check(random.Bits<int>);
        Check(random.Bits<uint>);
        Check(random.Bits<long>);
        Check(random.Bits<ulong>);
        Check(random.Bits<nint>);
        Check(random.Bits<nuint>);
        Check(random.Bits<char>);
    }

    [Fact]
    public void Reals()
    {
        // The sign is compared apart, since 0 equals -0.
        Check(random.Bits<float>, value => (value, value == 0 && float.IsNegative(value)));
        Check(random.Bits<double>, value => (value, value == 0 && double.IsNegative(value)));
        Check(random.Decimal, value => string.Join(' ', decimal.GetBits(value)));
    }

    [Fact]
    public void Booleans() => Check(random.Flag);

    [Fact]
    public void StringsAndBytes()
    {
        Check(() => random.Pick(random.String(), random.String(), null));
        Check(() => random.Array(random.Bits<byte>), Convert.ToHexString);
    }

    [Fact]
    public void Enums()
    {
        Check(random.Bits<Team>);
        Check(random.Bits<Tiny>);
        Check(random.Bits<Wide>);
    }

    [Fact]
    public void Structs()
    {
        Check(random.Bits<Size>);
        Check(random.Bits<Guid>);
        Check(random.Bits<TimeSpan>);
        Check(random.Packed);
        Check(() => new Label(random.String(), random.Bits<int>()));
        Check(() => (random.Bits<byte>(), random.Bits<long>(), random.Bits<short>()));
        Check(() => KeyValuePair.Create(random.String(), random.Decimal()));
        Check(() => new DateTimeOffset(random.Bits<uint>() + TimeSpan.TicksPerDay, TimeSpan.FromHours(2)),
            value => (value.Ticks, value.Offset));
    }

    [Fact]
    public void Nullables()
    {
        Check(() => random.Pick<int?>(random.Bits<int>(), null));
        Check(() => random.Pick<bool?>(true, false, null));
        Check(() => random.Pick<decimal?>(random.Decimal(), null));
        Check(() => random.Pick<Tiny?>(random.Bits<Tiny>(), null));
        Check(() => random.Pick<Packed?>(random.Packed(), null));
        Check(() => random.Pick<Label?>(new Label(random.String(), 1), null));
    }

    [Fact]
    public void ReferencesKeepTheirIdentity()
    {
        Check(() => random.Pick(new Actor(), new Unit(), null));
        Check(() => random.Pick<INamed>(new Puppy(), Spy.Undercover(), null));
        Check(() => random.Pick(typeof(int), typeof(List<Unit>), typeof(void), null));
        Check(() => random.Pick<Func<int, int>>(Math.Abs, Delegates.Triple));
        Check(() => random.Array(random.Bits<int>));
        Check(() => new List<string>());
    }

    [Fact]
    public void ValuesHeldAsObject() => Check(() => random.Pick<object>(
        random.Bits<long>(), random.Bits<double>(), random.Flag(), random.String(), random.Decimal(),
        random.Bits<Wide>(), random.Packed(), new Label("a", 1), new Unit(), null));

    [Fact]
    public void CollectionsCopiedThroughTables()
    {
        const string copy = """
            local source, first = ...
            local copy = {}
            for key, value in pairs(source) do copy[first and key + first or key] = value end
            return copy
            """;
        var copyArray = Env.LoadString<Func<Packed[], int, Packed[]>>(copy);
        var copyList = Env.LoadString<Func<List<string>, int, List<string>>>(copy);
        var copyMap = Env.LoadString<Func<Dictionary<string, long>, Dictionary<string, long>>>(copy);
        for (int sample = 0; sample < 20; sample++)
        {
            Packed[] array = random.Array(random.Packed);
            List<string> list = [.. random.Array(random.String)];
            var map = list.Distinct().ToDictionary(key => key, _ => random.Bits<long>());
            Assert.Equal(array, copyArray(array, 1));
            Assert.Equal(list, copyList(list, 1));
            Assert.Equal(map, copyMap(map));
        }
    }

    void Check<T>(Func<T> next, Func<T, object> identity = null)
    {
        identity ??= value => value;
        var echo = Env.LoadString<Func<T, T>>("return ...");
        var tour = Env.LoadString<Func<Slot<T>, T, T>>(ThroughEveryMember);
        var table = Env.NewTable();
        for (int sample = 0; sample < Samples; sample++)
        {
            T value = next();
            table.Set("key", value);
            var slot = new Slot<T>();
            // Equals, not Assert.Equal, which would take a copied collection for the original.
            Assert.All([echo(value), table.Get<T>("key"), tour(slot, value), slot.field], back => Assert.True(
                Equals(identity(value), identity(back)),
                $"{typeof(T)}, sample {sample}: {Text.Of(value)} came back as {Text.Of(back)}"));
        }
    }
}
