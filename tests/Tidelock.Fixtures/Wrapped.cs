using Tidelock;

namespace Fixtures
{
    public class Wrapped : RawObject
    {
        public object Target => new Vec3(1, 2, 3);

        public static object Unwrap(RawObject raw) => raw.Target;
    }
}
