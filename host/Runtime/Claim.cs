using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// A wrapper's hold on a reference. The <see cref="OwnerTable"/> shares it, to end it once the wrapper is
    /// garbage, so a wrapper that a user's finalizer still reaches finds itself disposed.
    /// Any thread may use it.
    /// </summary>
    internal class Claim
    {
        /// <summary>0 once it has ended.</summary>
        public int Reference;

        public Claim(int reference) => Reference = reference;

        public void End(DropQueue dropped, bool canWait = false)
        {
            if (Reference < (int)Builtin.End) return;

            // Numbers are recycled: releasing twice would free another reference's value.
            int reference = Interlocked.Exchange(ref Reference, 0);
            if (reference == 0) return;
            dropped.Add(reference, canWait);
            OnEnded();
        }

        protected virtual void OnEnded()
        {
        }
    }
}
