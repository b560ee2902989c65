using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Makes the marked methods of a module replaceable from Lua. It touches no file and runs none of the
    /// module's code. The module's resolver must find its references, and the assembly Tidelock.
    /// </summary>
    public sealed class ModuleWeaver
    {
        private readonly ModuleDefinition module;
        private readonly MarkedMethods marks;

        /// <param name="module">What to weave.</param>
        /// <param name="listed">The flags of types that static lists name, by reflection's full name.</param>
        public ModuleWeaver(ModuleDefinition module, IReadOnlyDictionary<string, int> listed)
        {
            this.module = module;
            marks = new MarkedMethods(module, listed);
        }

        /// <summary>Whether it has marked methods and has not been woven.</summary>
        public bool HasWork => !module.Types.Any(TypeWeaver.HoldsSlots) && marks.Methods.Any();

        /// <summary>Weaves, if that is still to do. After any error the module must not be written.</summary>
        public IReadOnlyList<WeaveError> Weave()
        {
            if (marks.Errors.Count > 0 || !HasWork) return marks.Errors;
            var host = new HostMembers(module);
            foreach (var methods in marks.Methods.GroupBy(marked => marked.Method.DeclaringType))
                new TypeWeaver(host, methods.Key).Weave(methods);
            return Verify();
        }

        /// <summary>An error for each marked method that does not check a slot.</summary>
        public IReadOnlyList<WeaveError> Verify() => marks.Methods
            .Select(marked => marked.Method)
            .Where(method => !SlotCheck.IsIn(method))
            .Select(method => new WeaveError(
                WeaveCode.Missed, $"{method.Describe()} is marked [Hotfix], but was not woven", method))
            .ToList();
    }
}
