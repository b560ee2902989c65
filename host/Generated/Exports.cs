#pragma warning disable CS1591
using System;
using System.ComponentModel;

namespace Tidelock.Generated
{
    /// <summary>
    /// For generated code only: all that was generated for one assembly. It is an attribute of that assembly,
    /// which is a way to be found that needs no module initializer and no call from the user.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [AttributeUsage(AttributeTargets.Assembly)]
    public abstract class ExportsAttribute : Attribute
    {
        /// <summary>The key of each type in a part, or null past the last part.</summary>
        public abstract string? KeysOf(int part);

        public abstract ExportPart NewPart(int part);

        /// <summary>Those of referenced assemblies, which nothing else may load or keep.</summary>
        public abstract ExportsAttribute[] References();
    }

    /// <summary>
    /// For generated code only: the list of what was generated, for compilers and linkers. It goes on a class
    /// that nothing uses, so that a stripped build loses it.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ContentsAttribute : Attribute
    {
        public ContentsAttribute(string lines) => Lines = lines;

        public string Lines { get; }
    }

    /// <summary>For generated code only: a few types, so that using one loads few others.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public abstract class ExportPart
    {
        public abstract void Describe(int type, Export export);

        public virtual object? Implement(int type, Link link) => null;

        /// <summary>Never runs. It names <see cref="Roots"/> for the ahead-of-time compiler.</summary>
        public virtual void Root()
        {
        }
    }

    /// <summary>For generated code only: runs one of several members, which share its entry code.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public delegate void Thunks(CallFrame frame, int member);

    /// <summary>Unity's linker matches this by name.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [AttributeUsage(AttributeTargets.All)]
    public class PreserveAttribute : Attribute
    {
    }
}
