---@meta _
-- What Tidelock adds to every environment.
-- luacheck: ignore 121 122
---@diagnostic disable: undefined-doc-class, undefined-doc-name

---The C# namespaces and types.
---@class CS
CS = {}

---A C# type, as `CS` gives it.
---@class tidelock.Type
---@field UnderlyingSystemType any # Its `System.Type`.

---Has more members than the hints describe.
---@class tidelock.Open
---@field [string] any

---A live view of a C# array. It counts from 0.
---@class tidelock.Array<T>: System.Array, System.Collections.Generic.IEnumerable_1<T>
---@field [integer] T
---@field Length integer
---@field Get fun(self: any, ...: integer): any # Reads an array of several dimensions.
---@field Set fun(self: any, ...: any) # Takes the indices, and then the value.

---@class tidelock.Timer
---@field cancel fun(self: tidelock.Timer)

---@class tidelock.Group
---@field path string
---@field what string
---@field count integer
---@field bytes integer
---@field leak string?

---@class tidelock.Snapshot
---@field since fun(self: tidelock.Snapshot, earlier: tidelock.Snapshot): tidelock.Snapshot # What changed.
---@field groups fun(self: tidelock.Snapshot): tidelock.Group[]
---@field html fun(self: tidelock.Snapshot): string # The report, as a page that needs no other file.

---@class tidelock.Reload
---@field updated integer # How many live functions were replaced.
---@field outdated string[] # What still runs old code.
---@field kept string[] # Values that stayed where the new source gives another.

---Gives the `System.Type`.
---@param type tidelock.Type
---@return any
function typeof(type) end

---Makes an object show the members of a base type or an interface.
---@param object any
---@param type tidelock.Type|userdata|string
function cast(object, type) end

---Gives a view whose methods are those of the object's base type.
---@param object any
---@return any
function base(object) end

---@class tidelock
---@field engine "lua54"|"lua53"|"luajit"
tidelock = {}

---Suspends the coroutine until a task, or anything else that C# can await, is complete.
---@param awaitable any
---@return any result
function tidelock.await(awaitable) end

---Resumes a coroutine as `IEnumerator.MoveNext` would.
---@param thread thread
---@return any ...
function tidelock.step(thread) end

---Suspends the coroutine.
---@param seconds number
function tidelock.wait(seconds) end

---Suspends the coroutine. A frame is a call to `LuaEnv.Tick`.
---@param count? integer # 1 by default.
function tidelock.wait_frames(count) end

---Calls `action` once, in a new coroutine.
---@param seconds number
---@param action fun(timer: tidelock.Timer)
---@return tidelock.Timer
function tidelock.after(seconds, action) end

---Calls `action` once, in a new coroutine.
---@param count integer
---@param action fun(timer: tidelock.Timer)
---@return tidelock.Timer
function tidelock.after_frames(count, action) end

---Calls `action` until the timer is cancelled.
---@param seconds number
---@param action fun(timer: tidelock.Timer)
---@return tidelock.Timer
function tidelock.every(seconds, action) end

---Calls `action` until the timer is cancelled.
---@param count integer
---@param action fun(timer: tidelock.Timer)
---@return tidelock.Timer
function tidelock.every_frames(count, action) end

---Gives a number or enum an exact C# type, or makes an address a pointer.
---@param type tidelock.Type|userdata
---@param value any
---@return any
function tidelock.box(type, value) end

---False for nil, and for an object that was destroyed or let go of.
---@param object any
---@return boolean
function tidelock.alive(object) end

---The names that a C# object, type or namespace answers to. Nil for any other value.
---@param value any
---@return table<string, "value"|"method"|"event"|"type">?
function tidelock.members(value) end

---Counts the live Lua objects and proxies, in groups.
---@return tidelock.Snapshot
function tidelock.snapshot() end

---Gives one path that keeps the value alive.
---@param value any
---@return string?
function tidelock.holder(value) end

---Starts the profiler.
function tidelock.profile_start() end

---Stops the profiler.
---@return string table # Where the time went.
---@return string json # The whole profile, for speedscope.
function tidelock.profile_stop() end

---Gives a loaded module its new code, and keeps its state.
---@param module string
---@return tidelock.Reload
function tidelock.reload(module) end

---Whether this top level runs for a reload.
---@return boolean
function tidelock.reloading() end

---Puts `fix` in front of a marked C# method.
---@param type tidelock.Type|userdata|string
---@param method string # A name, or a signature such as `Price(int)`.
---@param fix fun(original: function, ...: any): ...
---@return fun() undo
function tidelock.hotfix(type, method, fix) end

---In a patch of a generic method, gives its type arguments and then its type's.
---@param original function
---@return any ...
function tidelock.type_arguments(original) end

---@class xlua
xlua = {}

---Replaces a marked C# method and its patches, or takes them off.
---@param type tidelock.Type|userdata|string
---@param method string
---@param fix function?
---@overload fun(type: tidelock.Type|userdata|string, fixes: table<string, function|false>)
function xlua.hotfix(type, method, fix) end

---Replaces a marked C# method. A call to it from `fix` runs the original.
---@param type tidelock.Type|userdata|string
---@param method string
---@param fix function
function xlua.hotfix_ex(type, method, fix) end

---Reads or writes one member, even a private one.
---@param owner any # An object, or a type.
---@param name string
---@param value? any
---@return any
function xlua.access(owner, name, value) end

---Shows a type's private members from now on.
---@param type tidelock.Type|userdata|string
function xlua.private_accessible(type) end

---Gives a function from type arguments to the method.
---@param type tidelock.Type|userdata|string
---@param name string
---@return fun(...: any): function
function xlua.get_generic_method(type, name) end

---Makes a `MethodBase` callable.
---@param method userdata
---@return function
function xlua.tofunction(method) end

---@param name string # A type's full name.
---@return any
function xlua.import_type(name) end

---@param name string # A generic type's full name.
---@param ... any # Its type arguments.
---@return any
function xlua.import_generic_type(name, ...) end

---@param name string
function xlua.load_assembly(name) end

---Gives the metatable of a type's objects.
---@param type tidelock.Type|userdata|string
---@return table
function xlua.getmetatable(type) end

---@param type tidelock.Type|userdata|string
---@param metatable table
function xlua.setmetatable(type, metatable) end

---Gives the metatable of a type's objects, or sets it.
---@param type tidelock.Type|userdata|string
---@param metatable? table
---@return table?
function xlua.metatable_operation(type, metatable) end

---Replaces a type's table with a Lua one.
---@param namespace table
---@param name string
---@param class table
function xlua.setclass(namespace, name, class) end

---Copies a struct that has no references.
---@generic T
---@param struct T
---@return T
function xlua.structclone(struct) end

---Reaches the field at a byte offset of a struct that has no references.
---@param offset integer
---@param code integer # The field's type.
---@return fun(struct: any): number getter
---@return fun(struct: any, value: number) setter
function xlua.genaccessor(offset, code) end

---Lets go of an object now. Using it afterwards is an error.
---@param object any
function xlua.release(object) end

---Prints where each Lua function that C# holds was written.
function xlua.print_func_ref_by_csharp() end

xlua.cast = cast

---Treats an integer's bits as a `ulong`.
---@class uint64
---@field tostring fun(value: integer): string
---@field parse fun(text: string): integer
---@field compare fun(a: integer, b: integer): integer
---@field divide fun(a: integer, b: integer): integer
---@field remainder fun(a: integer, b: integer): integer
uint64 = {}
