using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// A Lua value that C# holds. Whoever receives one owns it, and keeps the value alive until it is
    /// disposed or collected. Any thread may use it.
    /// </summary>
    public abstract class LuaBase : IDisposable
    {
        internal readonly Host Host;
        internal readonly Claim Claim;

        /// <summary>While cycles are being collected, the objects that the Lua value keeps alive.</summary>
        internal CycleMirror.Part? Reaches;

        // Kept, so that the hash code outlasts Dispose.
        private long address;

        internal LuaBase(Host host, int reference) : this(host, new Claim(reference))
        {
        }

        internal LuaBase(Host host, Claim claim)
        {
            Host = host;
            Claim = claim;
            if (claim.Reference >= (int)Builtin.End) host.Owners.Add(this);
        }

        /// <summary>0 once disposed.</summary>
        internal int Reference
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => Claim.Reference;
        }

        /// <summary>To be read under the gate, where no other thread can have the number recycled.</summary>
        internal int LiveReference
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                int reference = Reference;
                return reference != 0 ? reference : throw Disposed();
            }
        }

        private bool IsUsable => Reference != 0 && !Host.IsClosed;

        private long Address =>
            address != 0 || !IsUsable ? address : address = Host.Call<LuaBase, long>(Builtin.Address, this);

        /// <summary>Lets go of the Lua value now. This is safe at any time, and more than once.</summary>
        public void Dispose() => Claim.End(Host.Dropped);

        /// <summary>Converts the value, such as a table to a class or a function to a delegate.</summary>
        /// <exception cref="LuaException">It does not convert.</exception>
        public T Cast<T>() => Host.Call<LuaBase, T>(Builtin.Cast, this);

        /// <summary>Whether both hold the same Lua value. One that is disposed equals only itself.</summary>
        public override bool Equals(object? obj) =>
            obj == this || (obj is LuaBase other && other.Host == Host && IsUsable && other.IsUsable
                && Address == other.Address);

        /// <summary>The same for all that hold one Lua value.</summary>
        public override int GetHashCode() => Address.GetHashCode();

        /// <summary>What Lua's <c>tostring</c> gives.</summary>
        public override string ToString() =>
            IsUsable ? Host.Call<LuaBase, string>(Builtin.ToString, this) : GetType().Name + " (disposed)";

        /// <summary>Takes ownership of a new reference.</summary>
        internal static LuaBase Wrap(Host host, int reference, Kind kind) => kind switch
        {
            _ when host.Front?.Wrap(reference, kind) is LuaBase derived => derived,
            Kind.Table => new LuaTable(host, reference),
            Kind.Function => new LuaFunction(host, reference),
            Kind.Thread => new LuaThread(host, reference),
            _ => new LuaUserdata(host, reference),
        };

        internal Exception Disposed() => new ObjectDisposedException(GetType().Name);

        /// <summary>A userdata that is not a C# value, such as a file. C# can only hand it back.</summary>
        private sealed class LuaUserdata : LuaBase
        {
            public LuaUserdata(Host host, int reference) : base(host, reference)
            {
            }
        }
    }
}
