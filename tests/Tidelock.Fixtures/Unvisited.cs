// Each namespace is for one test, which must be the first in its process to look inside it.
namespace Unvisited.Held
{
    public class Thing { }
}

namespace Unvisited.Dropped.Inner
{
    public class Thing { }
}
