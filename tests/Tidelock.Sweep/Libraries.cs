using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Tidelock.Sweep
{
    static class Libraries
    {
        /// <summary>Those that games use most. Each runtime cuts them into assemblies differently.</summary>
        public static IEnumerable<Assembly> Core() => new[]
        {
            typeof(object), typeof(Console), typeof(SortedSet<>), typeof(ObservableCollection<>),
            typeof(Enumerable), typeof(BigInteger), typeof(Regex),
        }.Select(type => type.Assembly).Distinct();

        /// <summary>The core ones, and the System libraries in the runtime's folder.</summary>
        public static IEnumerable<Assembly> All() => Core().Union(
            Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location)!, "System*.dll")
                .Where(path => !path.EndsWith(".Native.dll", StringComparison.Ordinal))
                .OrderBy(path => path, StringComparer.Ordinal)
                .Select(path => Assembly.Load(AssemblyName.GetAssemblyName(path))));
    }
}
