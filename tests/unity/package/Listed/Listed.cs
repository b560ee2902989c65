using System;
using System.Collections.Generic;
using Tidelock;

namespace Listed
{
    public static class Lists
    {
        public static readonly Type Other = typeof(Unlisted);

        [Hotfix]
        public static readonly List<Type> InField = new List<Type> { typeof(Shop) };

        [Hotfix]
        public static Type[] InProperty => new[] { typeof(Shop.Cart) };
    }

    public class Shop
    {
        public static int Price() => 1;

        public class Cart
        {
            public static int Total() => 1;
        }
    }

    public class Unlisted
    {
        public static int Count() => 1;
    }
}
