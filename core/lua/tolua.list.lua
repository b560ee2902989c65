-- ToLua's doubly linked `list`. The list itself is the node before the first and after the last.
local list = {}
list.__index = list

function list.new()
  local self = setmetatable({}, list)
  self:clear()
  return self
end

function list:clear()
  self._prev, self._next, self.length = self, self, 0
end

local function link(self, node, previous)
  node._prev, node._next, node.removed = previous, previous._next, false
  previous._next._prev = node
  previous._next = node
  self.length = self.length + 1
  return node
end

function list:insert(value, after)
  return link(self, { value = value }, after or self._prev)
end

function list:push(value)
  return self:insert(value)
end

function list:unshift(value)
  return self:insert(value, self)
end

function list:pushnode(node)
  if node.removed then link(self, node, self._prev) end
end

-- The node keeps its links, so that a loop can go on from it.
function list:remove(node)
  if node.removed or node == self then return end
  node._prev._next, node._next._prev, node.removed = node._next, node._prev, true
  self.length = self.length - 1
end

local function add_direction(link_name, step, find, peek, take)
  list[step] = function(self, node)
    node = node[link_name]
    if node ~= self then return node, node.value end
  end
  list[find] = function(self, value, from)
    if from and from ~= self and from.value == value then return from end
    for node, each in list[step], self, from or self do
      if each == value then return node end
    end
  end
  list[peek] = function(self) return self[link_name].value end
  list[take] = function(self)
    local node = self[link_name]
    self:remove(node)
    return node.value
  end
  return function(self) return list[step], self, self end
end

local ilist = add_direction('_next', 'next', 'find', 'head', 'shift')
_G.ilist, _G.rilist = ilist, add_direction('_prev', 'prev', 'findlast', 'tail', 'pop')

function list:erase(value)
  local node = list.find(self, value) ---@diagnostic disable-line: undefined-field
  if node then self:remove(node) end
end

function list:clone()
  local copy = list.new()
  for _, value in ilist(self) do copy:push(value) end
  return copy
end

_G.list = setmetatable(list, { __call = list.new })
