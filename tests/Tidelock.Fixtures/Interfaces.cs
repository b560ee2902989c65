namespace Fixtures
{
    public interface INamed
    {
        string Name { get; }
    }

    public interface ICounter
    {
        int Count { get; set; }
        int Next();
    }

    public class Pet : INamed
    {
        public string Name => "rex";
    }

    public class Puppy : Pet { }

    /// <summary>Has <c>Name</c> twice, and <see cref="ICounter"/> only explicitly.</summary>
    public class Spy : INamed, ICounter
    {
        int count;

        public string Name => "public";

        string INamed.Name => "explicit";
        int ICounter.Count { get => count; set => count = value; }

        public static INamed Undercover() => new Agent();
        public static string NameOf(INamed named) => named.Name;

        int ICounter.Next() => ++count;

        sealed class Agent : INamed
        {
            string INamed.Name => "agent";
        }
    }
}
