namespace Tidelock
{
    /// <summary>
    /// The base of classes that implement an interface with a table. Any thread may use one.
    /// </summary>
    [System.ComponentModel.EditorBrowsable(System.ComponentModel.EditorBrowsableState.Never)]
    public abstract class TableBridge
    {
        internal readonly BridgeTarget Target;

        private protected TableBridge(BridgeTarget target) => Target = target;

        /// <summary>Whether the table replaces a member that has a default implementation.</summary>
        internal bool Defines(string name) => LuaTable.Contains(Target, name);
    }
}
