using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Tidelock
{
    /// <summary>
    /// Answers each tl_Request as tidelock.h lays it out. A host owns it, and it needs the gate.
    /// </summary>
    internal sealed unsafe class Requests
    {
        private readonly Host host;

        // The last answer to Request.Member, with its method ids after it.
        private NativeMember* member;

        public Requests(Host host) => this.host = host;

        public void Answer(Request request, long* frame)
        {
            switch (request)
            {
                case Request.Release:
                    host.Objects.Release((int*)frame[0], (int)frame[1]);
                    break;
                case Request.Dropped:
                    host.Scratch.EndLoans();
                    host.Owners.DropOrphans(host.Dropped);
                    frame[0] = host.Dropped.Take((int*)frame[0], (int)frame[1], host.Owners);
                    break;
                case >= Request.Destroyed and <= Request.Holding:
                    host.Lifetimes.Answer(request, frame);
                    break;
                case Request.HeapSize:
                    frame[0] = GC.GetTotalMemory(false);
                    break;
                case Request.Bridge when frame[2] != 0:
                    object bridge = new BridgeTarget(host, (int)frame[1]).As(TypeAt(frame));
                    Values.WriteMade(host, (Value*)frame, bridge);
                    break;
                case Request.Bridge:
                    var target = host.Owners.Find((int)frame[1]) as BridgeTarget;
                    Values.WriteObject(host, (Value*)frame, target?.As(TypeAt(frame)));
                    break;
                case Request.Cursor:
                    Values.WriteMade(
                        host, (Value*)frame, OpenCursor((IEnumerable)Values.Read(host, (Value*)frame)!));
                    break;
                case Request.Build:
                    Values.WriteObject(host, (Value*)frame, Values.Read(host, (Value*)frame));
                    break;
                case Request.Place:
                    Places.Write(MethodAt(frame), frame);
                    break;
                case Request.Sampling:
                    host.SetSampling(frame[0] != 0);
                    break;
                case Request.TypeObject:
                    Values.WriteObject(host, (Value*)frame, TypeAt(frame).Type);
                    break;
                case Request.Names:
                    WriteLines((Value*)frame, Members.Names(TypeAt(frame), (FindFlags)frame[1]));
                    break;
                case Request.Namespace:
                    WriteLines((Value*)frame, TypeFinder.NamesIn(NameAt(frame)));
                    break;
                case Request.Module:
                    WriteModule((Value*)frame, NameAt(frame));
                    break;
                case Request.LoadAssembly:
                    Assemblies.Load(NameAt(frame));
                    break;
                case Request.Print:
                    host.Print(
                        Encoding.UTF8.GetString(new ReadOnlySpan<byte>((void*)frame[0], (int)frame[1])));
                    break;
                case Request.Clock or Request.Continuation or Request.NewJob or Request.EndJob:
                    host.Scheduler.Answer(request, frame);
                    break;
                default:
                    frame[0] = AnswerInOneSlot(request, frame);
                    break;
            }
        }

        public void Free() => NativeHeap.Free(member);

        private static HostType TypeAt(long* slot) => TypeRegistry.Get((int)*slot);

        private static HostMethod MethodAt(long* slot) => MethodRegistry.Get((int)*slot);

        private static string NameAt(long* slot) => Marshal.PtrToStringUTF8((IntPtr)(void*)*slot)!;

        private static Type[] TypesAt(long* slots)
        {
            var types = new Type[(int)slots[1]];
            for (int i = 0; i < types.Length; i++) types[i] = TypeRegistry.Get(((int*)slots[0])[i]).Type;
            return types;
        }

        private static int IdOf(Type? type) => type == null ? 0 : TypeRegistry.Of(type).Id;

        private static int TypeNamed(string name) =>
            TypeFinder.Find(name) is Type type ? IdOf(CodeSource.Current.Admit(type))
                : TypeFinder.IsStem(name) ? -1 : 0;

        private static int WriteRelatives(Type type, bool wantsArguments, long* room)
        {
            Type[] types = wantsArguments ? type.GenericTypeArguments : type.GetInterfaces();
            int count = Math.Min(types.Length, (int)room[1]);
            for (int i = 0; i < count; i++) ((int*)room[0])[i] = IdOf(types[i]);
            return count;
        }

        private static object OpenCursor(IEnumerable collection) =>
            TypeRegistry.OfInstance(collection).CollectionCodec.OpenCursor(collection);

        private long AnswerInOneSlot(Request request, long* frame) => request switch
        {
            Request.Type => (long)TypeAt(frame).Description,
            Request.Method => (long)MethodAt(frame).Description,
            Request.Member =>
                (long)Describe(Members.Find(TypeAt(frame), NameAt(frame + 1), (FindFlags)frame[2])),
            Request.TypeNamed => TypeNamed(NameAt(frame)),
            Request.TypeSpelled => IdOf(TypeSpelling.Parse(NameAt(frame))),
            Request.Assignable => TypeAt(frame).IsAssignableTo(TypeAt(frame + 1)) ? 1 : 0,
            Request.GenericType => Generics.MakeType(TypeAt(frame), TypesAt(frame + 1)).Id,
            Request.GenericMethod => Generics.MakeMethod(MethodAt(frame), TypesAt(frame + 1))?.Id ?? 0,
            Request.Inference => Inference.Infer(MethodAt(frame), TypesAt(frame + 1))?.Id ?? 0,
            Request.TypeOf => IdOf(((Type)ObjectAt(frame)).UnderlyingSystemType),
            Request.Relatives => WriteRelatives(TypeAt(frame).Type, frame[1] != 0, frame + 2),
            Request.MethodOf => MethodRegistry.Of((MethodBase)ObjectAt(frame)).Id,
            Request.Weaving => (long)WovenTypes.StateOf(TypeAt(frame).Type),
            Request.Patch => host.Patch(MethodAt(frame), (int)frame[1]) ? 1 : 0,
            _ => throw new NotSupportedException(
                $"the core made request {request}, which this host does not know"),
        };

        private object ObjectAt(long* slot) => host.Objects.Entries[(int)*slot].Target!;

        private NativeMember* Describe(Member found)
        {
            int count = found.Methods.Count;
            member = (NativeMember*)NativeHeap.Resize(member, sizeof(NativeMember) + count * sizeof(int));
            *member = new NativeMember
            {
                Kind = found.Kind,
                Constant = found.Constant,
                Methods = (int*)(member + 1),
                MethodCount = count,
                Getter = found.Getter?.Id ?? 0,
                Setter = found.Setter?.Id ?? 0,
                Type = found.Type?.Id ?? 0,
            };
            for (int i = 0; i < count; i++) member->Methods[i] = found.Methods[i].Id;
            return member;
        }

        private void WriteLines(Value* value, IEnumerable<string> lines) =>
            host.Scratch.WriteText(value, string.Join("\n", lines));

        private void WriteModule(Value* answer, string name)
        {
            byte[]? source = null;
            string path = name;

            // By index, since a loader may add another.
            for (int i = 0; source == null && i < host.Loaders.Count; i++)
            {
                path = name;
                source = host.Loaders[i](ref path);
            }
            if (source == null) answer->Tag = Tag.Nil;
            else host.Scratch.WriteBytes(answer, source);
            host.Scratch.WriteText(answer + 1, path ?? name);
        }
    }
}
